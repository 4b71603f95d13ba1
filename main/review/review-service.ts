import type { Review } from '../../shared/domain/review.ts';
import type { Provenance } from '../provenance/services.ts';
import type { ReviewMeans, ReviewRequest } from './reviewing.ts';

/** The reviewer, as the host offers it. Its code is loaded when the first review is wanted. */
export class Reviews {
  readonly #means: ReviewMeans & { provenance: Provenance };

  constructor(means: ReviewMeans & { provenance: Provenance }) {
    this.#means = means;
  }

  async of(root: string, request: ReviewRequest): Promise<Review> {
    const { reviewDocument } = await import('./reviewing.ts');
    return await this.#means.provenance.inFolder(root, (records) =>
      reviewDocument(records, this.#means, request),
    );
  }
}
